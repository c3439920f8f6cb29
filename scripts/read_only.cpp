// The floor under any solver: map a file and look at each byte once.
// Build: g++ -O3 -march=native read_only.cpp -o read_only      Use: read_only FILE
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cstdio>

int main(int argc, char** argv) {
    struct stat info;
    const int file = argc == 2 ? open(argv[1], O_RDONLY) : -1;
    if (file < 0 || fstat(file, &info)) return fputs("usage: read_only FILE\n", stderr), 2;
    const void* map = mmap(nullptr, info.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    if (map == MAP_FAILED) return perror(argv[1]), 2;
    unsigned char sum = 0;
    for (off_t at = 0; at < info.st_size; at++) sum += static_cast<const unsigned char*>(map)[at];
    printf("%d\n", sum);
}
