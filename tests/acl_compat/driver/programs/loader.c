// Loads the libraries that it is given, runs them side by side and unloads them, twice over.
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char** argv) {
  void* libraries[8];
  for (int round = 0; round < 2; ++round) {
    for (int i = 1; i < argc; ++i) libraries[i] = dlopen(argv[i], RTLD_NOW);
    for (int i = 1; i < argc; ++i) {
      if (libraries[i] == NULL) return puts(dlerror()), 1;
      int (*run)(int) = (int (*)(int))dlsym(libraries[i], "RunCores");
      printf("status %d\n", run(0));
      printf("status %d\n", run(-1));
      dlclose(libraries[i]);
      if (dlopen(argv[i], RTLD_NOW | RTLD_NOLOAD) != NULL) return puts("still loaded"), 1;
    }
  }
  return 0;
}
