// While std::cin is in step with stdio, as it is by default, libstdc++ calls getc twice and ungetc once for each
// character, and fflush before each value. That is half of a typical program's time. This reads the same FILE's buffer
// in place, so cin and scanf still mix and every write happens when it would have. Whatever is not the plainest case
// goes to the library, as everything does once a second thread exists.
#include <stdio.h>
#include <sys/single_threaded.h>

#include <ext/stdio_sync_filebuf.h>
#include <istream>
#include <string>
#include <typeinfo>

typedef __gnu_cxx::stdio_sync_filebuf<char> Buffer;

// These stand in for the buffer's own functions.
#define MEMBER(name) __asm__("_ZN9__gnu_cxx18stdio_sync_filebufIcSt11char_traitsIcEE" name)
int cotejo_look(Buffer *) MEMBER("9underflowEv");
int cotejo_take(Buffer *) MEMBER("5uflowEv");
int cotejo_flush(Buffer *) MEMBER("4syncEv");

int cotejo_look(Buffer *buffer) {
    FILE *file = buffer->_M_file;
    bool is_buffered = __libc_single_threaded && file->_IO_read_ptr < file->_IO_read_end;
    return is_buffered ? (unsigned char) *file->_IO_read_ptr : ungetc(getc(file), file);
}

int cotejo_take(Buffer *buffer) {
    FILE *file = buffer->_M_file;
    return buffer->_M_unget_buf = __libc_single_threaded ? getc_unlocked(file) : getc(file);
}

int cotejo_flush(Buffer *buffer) {
    FILE *file = buffer->_M_file;
    bool is_empty = file == stdout && file->_mode <= 0 && file->_IO_write_ptr == file->_IO_write_base;
    return __libc_single_threaded && is_empty ? 0 : fflush(file);
}

static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Gives `accept` the next word, if the stream is in its default state and the word ends within the buffer.
template <class Accept>
static bool read_word(std::istream &in, Accept accept) {
    bool is_plain = in.good() && in.width() == 0 && in.flags() == (std::ios::skipws | std::ios::dec);
    if (!__libc_single_threaded || !is_plain || typeid(*in.rdbuf()) != typeid(Buffer)) return false;
    static const void *const classic = std::locale::classic()._M_impl;
    if (in._M_getloc()._M_impl != classic) return false;
    if (in.tie()) in.tie()->flush();
    Buffer *buffer = static_cast<Buffer *>(in.rdbuf());
    char *start = buffer->_M_file->_IO_read_ptr, *limit = buffer->_M_file->_IO_read_end;
    while (start < limit && is_space(*start)) start++;
    char *end = start;
    while (end < limit && !is_space(*end)) end++;
    if (end >= limit || !accept(start, end)) return false;
    buffer->_M_file->_IO_read_ptr = end;
    buffer->_M_unget_buf = (unsigned char) end[-1];
    return true;
}

// The linker sends the program's calls of `>>` here. WORD and INT are the library's names for the two.
std::istream &cotejo_word(std::istream &, std::string &) __asm__("__wrap_" WORD);
std::istream &library_word(std::istream &, std::string &) __asm__("__real_" WORD);
std::istream &cotejo_int(std::istream &, int &) __asm__("__wrap_" INT);
std::istream &library_int(std::istream &, int &) __asm__("__real_" INT);

std::istream &cotejo_word(std::istream &in, std::string &word) {
    auto copy = [&](char *start, char *end) { return end - start < 128 && (word.assign(start, end - start), true); };
    return read_word(in, copy) ? in : library_word(in, word);
}

std::istream &cotejo_int(std::istream &in, int &number) {
    auto convert = [&](char *start, char *end) {
        if (end - start > 9) return false;
        int value = 0;
        for (; start < end; start++) {
            if (*start < '0' || *start > '9') return false;
            value = value * 10 + (*start - '0');
        }
        number = value;
        return true;
    };
    return read_word(in, convert) ? in : library_int(in, number);
}
