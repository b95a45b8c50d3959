// The output was recorded on Linux, from gcc and glibc, with st_mtim for st_mtimespec.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

static void say(const char *what, long result) { printf("%s: %ld %s\n", what, result, result < 0 ? strerror(errno) : "ok"); }

static void show(int fd) {
    char text[32];
    long length = pread(fd, text, sizeof text, 0);
    for (long i = 0; i < length; i++) putchar(text[i] ? text[i] : '.');
    printf(" at %ld\n", (long)lseek(fd, 0, SEEK_CUR));
}

int main(void) {
    const char *path = "/tmp/posix-files";
    char text[8] = "";
    say("missing", open(path, O_RDONLY));
    int fd = open(path, O_RDWR | O_CREAT | O_EXCL, 0666);
    say("again", open(path, O_RDWR | O_CREAT | O_EXCL, 0666));
    say("write", write(fd, "hello", 5));
    say("pwrite", pwrite(fd, "J", 1, 0));
    show(fd);
    say("seek", lseek(fd, 2, SEEK_END));
    say("nothing", write(fd, "", 0));
    show(fd);
    write(fd, "!", 1);
    show(fd);
    say("before the start", lseek(fd, -9, SEEK_CUR));
    say("negative", pread(fd, text, 1, -1));
    say("at the end", read(fd, text, 4));
    lseek(fd, 1, SEEK_SET);
    say(text, read(fd, text, 4));

    int tail = open(path, O_WRONLY | O_APPEND);
    write(tail, "?", 1);
    say("write only", read(tail, text, 1));
    say("sync", fsync(tail));
    say("close", close(tail));
    say("closed", close(tail));
    show(fd);
    say("cut", ftruncate(fd, 3));
    show(fd);

    struct timeval times[2] = {{5, 0}, {1000000000, 500000}};
    utimes(path, times);
    struct stat byNumber, byName, folder;
    fstat(fd, &byNumber);
    stat(path, &byName);
    stat("/tmp", &folder);
    printf("%o %ld %d %ld.%ld\n", byNumber.st_mode, (long)byNumber.st_size, (int)byNumber.st_nlink, (long)byName.st_mtime, byName.st_mtimespec.tv_nsec);
    printf("%d %d %d %d\n", byName.st_ino == byNumber.st_ino, byName.st_ino == folder.st_ino, S_ISREG(byName.st_mode), S_ISDIR(folder.st_mode));
    say("write a folder", open("/tmp", O_WRONLY));
    say("read a folder", read(open("/tmp", O_RDONLY), text, 1));

    close(open(path, O_WRONLY | O_TRUNC));
    show(fd);
    say("unlink", unlink(path));
    say("gone", stat(path, &byName));
    say("still open", write(fd, "x", 1));
    write(STDOUT_FILENO, "end\n", 4);
}
