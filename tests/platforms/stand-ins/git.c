// A stand-in for Git for Windows. It hands its call to the test, which runs the real git of the machine.
//
// It sends its folder, GIT_INDEX_FILE and each argument, all ended by a NUL and with their count first, and then its stdin.
// The reply is the exit code in one byte, and then stdout, or on failure stderr.

#include <winsock2.h>

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

static void send_word(SOCKET test, const char *word) { send(test, word ? word : "", word ? strlen(word) + 1 : 1, 0); }

int main(int count, char **arguments) {
  WSADATA started;
  WSAStartup(MAKEWORD(2, 2), &started);
  SOCKET test = socket(AF_INET, SOCK_STREAM, 0);
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(atoi(getenv("GIT_PORT")))};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (connect(test, (struct sockaddr *)&address, sizeof address)) return 128;

  char buffer[4096], code = (char)128, words = count + 1;
  send(test, &words, 1, 0);
  send_word(test, _getcwd(buffer, sizeof buffer));
  send_word(test, getenv("GIT_INDEX_FILE"));
  for (int at = 1; at < count; at++) send_word(test, arguments[at]);
  for (int stream = 0; stream < 3; stream++) _setmode(stream, _O_BINARY);
  for (int size; (size = _read(0, buffer, sizeof buffer)) > 0;) send(test, buffer, size, 0);
  shutdown(test, SD_SEND);

  recv(test, &code, 1, 0);
  for (int size; (size = recv(test, buffer, sizeof buffer, 0)) > 0;) _write(code ? 2 : 1, buffer, size);
  return (unsigned char)code;
}
