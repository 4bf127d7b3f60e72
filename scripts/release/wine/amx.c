/* The 8-bit networks use AMX where the processor has it. Linux wants a process to ask for that first,
   which a Windows program never does. */
#include <sys/syscall.h>
#include <unistd.h>

enum { REQUEST_PERMISSION = 0x1023, TILE_DATA = 18 };

__attribute__((constructor)) static void request_amx(void) {
#ifdef SYS_arch_prctl
    syscall(SYS_arch_prctl, REQUEST_PERMISSION, TILE_DATA);
#endif
}
