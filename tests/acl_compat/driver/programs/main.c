// Valid as C and as C++. Any argument makes the kernel fault.
#ifdef __cplusplus
extern "C"
#endif
    int
    RunCores(int offset);

int main(int argc, char** argv) {
  (void)argv;
  return RunCores(argc > 1 ? -1 : 0);
}
