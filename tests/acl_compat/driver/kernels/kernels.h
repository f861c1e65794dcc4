// The host functions through which dialect_test.cc launches the kernels of this folder. Each `out`
// is device memory.
#pragma once

#include <cstdint>

// launches.asc
void LaunchEveryForm(int* out);
void LaunchWithConvertedArguments(int* out);
void LaunchGate(int* gate, void* stream);
void LaunchOnStream(int* gate, int* out, void* stream);
void LaunchWithDynamicBytes(int* out);
void LaunchOrdinaryFunction(int* out);
void CallKernelWithoutLaunch(int* out);
int LaunchAsPlainFunction(int* out);
int LaunchTrap();  // These return the line of the fault.
int LaunchUnknownInstruction();
int LaunchWildStore(int* out);

// types.asc. Each core adds 1 to out[0] if it is a cube core, and to out[1] if it is a vector one.
enum class Marking {
  kVector,
  kCube,
  kMixOneToOne,
  kMixOneToTwo,
  kTaskType,
  kAttribute,
  kOnDeclaration,
  kUnmarkedScalar,
  kUnmarkedCube,
  kUnmarkedMix,
  kUnmarkedHiddenCube
};
void LaunchCoreCount(Marking marking, int* out);
void LaunchPerCoreCode(int* out);
void LaunchAcrossFiles(int* out);
int ConstructorRuns();

// namesakes.asc
void LaunchNamesakes(int* out);

// memory.asc
void LaunchOnChipCasts(int* out);
void LaunchOnChipVariables(int* out, uint32_t dynamic_bytes);
void LaunchCubeArrays(int* out);
int LaunchOversizedArray();
void LaunchBlockLocal(int* out, uint32_t blocks);
void LaunchWithWorkspace(uint8_t* workspace, int* out);
void LaunchGlobalVariables(int* out);
int LaunchHostVariable();

// pointers.asc and no_twin.asc
inline constexpr int kAccessForms = 11;  // The last calls library.asc.
// Touches data[index], and no later element. Returns the line.
int LaunchAccess(int form, bool on_cube, int* data, int index);
int LaunchUbStore(int index);
void LaunchAtomics(int* out);
void LaunchStatics(int* out);
int SumOfStatics();
// Each of four blocks copies out 16 values of UB. These two return the line of the store.
int LaunchStoreOfUb(int* out, int written);
int LaunchIncrement(int* out, int* in);
void LaunchCallWithoutTwin(int* out);
void LaunchUncheckedLoad(int* out, int* from);
