"""Launches a kernel from Python, with nothing but ctypes. usage: clamp.py LIBCLAMP_SO"""

import ctypes
import sys
from ctypes import byref, c_float, c_size_t, c_uint32, c_void_p

ROWS, WIDTH = 16, 256
HUGE_FIRST, HOST_TO_DEVICE, DEVICE_TO_HOST = 0, 1, 2


class Bounds(ctypes.Structure):
    _fields_ = [("low", c_float), ("high", c_float)]


def check(error: int) -> None:
    if error != 0:
        sys.exit(f"ACL error {error}")


def clamp(library: str, values: list[float], bounds: Bounds) -> list[float]:
    acl = ctypes.CDLL("libascendcl.so")
    launch = ctypes.CDLL(library).aclrtlaunch_clamp
    # Blocks and stream, then the kernel's parameters, with its struct behind a pointer.
    launch.argtypes = [c_uint32, c_void_p, c_void_p, c_uint32, ctypes.POINTER(Bounds)]

    host = (c_float * len(values))(*values)
    size = c_size_t(ctypes.sizeof(host))
    stream, device = c_void_p(), c_void_p()
    check(acl.aclInit(None))
    check(acl.aclrtSetDevice(0))
    check(acl.aclrtCreateStream(byref(stream)))
    check(acl.aclrtMalloc(byref(device), size, HUGE_FIRST))
    check(acl.aclrtMemcpy(device, size, host, size, HOST_TO_DEVICE))

    check(launch(ROWS, stream, device, WIDTH, byref(bounds)))
    check(acl.aclrtSynchronizeStream(stream))

    check(acl.aclrtMemcpy(host, size, device, size, DEVICE_TO_HOST))
    check(acl.aclrtFree(device))
    check(acl.aclrtDestroyStream(stream))
    check(acl.aclrtResetDevice(0))
    check(acl.aclFinalize())
    return list(host)


def main() -> None:
    values = [float(i * 37 % 201 - 100) for i in range(ROWS * WIDTH)]
    if clamp(sys.argv[1], values, Bounds(-20, 50)) != [min(max(v, -20), 50) for v in values]:
        sys.exit("clamp: the results are wrong")
    print(f"clamp: {len(values)} results are right")


if __name__ == "__main__":
    main()
