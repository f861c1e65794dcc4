// Valid as C and as C++. One argument makes the kernel crash, and two overrun its buffer.
#ifdef __cplusplus
extern "C"
#endif
    int
    RunCores(int offset);

int main(int argc, char** argv) {
  (void)argv;
  return RunCores(argc > 2 ? 32 : 1 - argc);
}
