// While std::cin is in step with stdio, as it is by default, libstdc++ looks at each character by calling getc and then
// ungetc, and takes it by calling getc again. That is a quarter of a typical program's time. These stand in for the two
// functions that do so. They read the same FILE's buffer in place, so cin and scanf still mix, and leave the rest to stdio.
#include <stdio.h>

#include <ext/stdio_sync_filebuf.h>

typedef __gnu_cxx::stdio_sync_filebuf<char> Buffer;

int look(Buffer *buffer) __asm__("_ZN9__gnu_cxx18stdio_sync_filebufIcSt11char_traitsIcEE9underflowEv");
int take(Buffer *buffer) __asm__("_ZN9__gnu_cxx18stdio_sync_filebufIcSt11char_traitsIcEE5uflowEv");

int look(Buffer *buffer) {
    FILE *file = buffer->_M_file;
    return file->_IO_read_ptr < file->_IO_read_end ? (unsigned char) *file->_IO_read_ptr : ungetc(getc(file), file);
}

int take(Buffer *buffer) { return buffer->_M_unget_buf = getc_unlocked(buffer->_M_file); }
