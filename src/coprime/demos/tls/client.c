/* SPDX-License-Identifier: Apache-2.0
 *
 *   client PORT LINE
 *
 * A TLS 1.3 client as firmware would have it, on the simulated system `tls`. It connects to PORT on this machine,
 * sends LINE, and reads one. Its folder has root.pem, client.pem and client.key. It prints a line for each frame that
 * the cores answer, and then `reply`, or `failed` with wolfSSL's reason.
 */
#define _POSIX_C_SOURCE 200809L

#include <wolfssl/options.h>
/* The others follow that one. */
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>
#include <wolfssl/ssl.h>

#include "machine_simulation.h"
#include "tls_wolfssl.h"

enum { DEVICE_ID = 1, WINDOW_BYTES = 0x100, PATIENCE_SECONDS = 60 };

/* ---- The bus, which notes each frame from its first word to the release of its answer's last page ---- */

static struct {
  uint32_t code, status; /* 0 between frames; STATUS as it was last read */
  uint64_t began;
} frames[TLS_CORES];

static uint32_t read_word(void *machine, uint32_t address) {
  const uint32_t word = machine_simulation_read(machine, address);
  if (address % WINDOW_BYTES == TLS_REG_STATUS) frames[address / WINDOW_BYTES].status = word;
  return word;
}

static void write_word(void *machine, uint32_t address, uint32_t word) {
  const uint32_t core = address / WINDOW_BYTES, offset = address % WINDOW_BYTES;
  if (offset == TLS_REG_DATA_IN && frames[core].code == 0) {
    frames[core].code = word & 0xff;
    frames[core].began = machine_simulation_cycles(machine);
  }
  machine_simulation_write(machine, address, word);
  const int is_over = word == TLS_CONTROL_ABORT || (frames[core].status & TLS_STATUS_OUT_LAST);
  if (offset == TLS_REG_CONTROL && frames[core].code != 0 && is_over) {
    const unsigned long cycles = (unsigned long)(machine_simulation_cycles(machine) - frames[core].began);
    printf("frame %u %u %lu\n", (unsigned)core, (unsigned)frames[core].code, cycles);
    frames[core].code = 0;
  }
}

/* ---- The client ---- */

static void require(int holds, const char *step) {
  if (holds) return;
  fprintf(stderr, "error: the client could not %s\n", step);
  exit(1);
}

static int connect_to(uint16_t port) {
  const struct timeval patience = {PATIENCE_SECONDS, 0};
  struct sockaddr_in server;
  memset(&server, 0, sizeof server);
  server.sin_family = AF_INET;
  server.sin_port = htons(port);
  server.sin_addr.s_addr = htonl(INADDR_LOOPBACK);

  const int line = socket(AF_INET, SOCK_STREAM, 0);
  require(line >= 0 && setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0, "make a socket");
  require(connect(line, (struct sockaddr *)&server, sizeof server) == 0, "reach the server");
  return line;
}

static WOLFSSL *session_on(WOLFSSL_CTX *context, int line) {
  /* wolfSSL 5.5 gives its X25519 key shares no device, so they would be computed in software. */
  int group = WOLFSSL_ECC_SECP256R1;

  require(context && wolfSSL_CTX_SetDevId(context, DEVICE_ID) == WOLFSSL_SUCCESS, "choose the device");
  require(wolfSSL_CTX_set_groups(context, &group, 1) == WOLFSSL_SUCCESS, "choose the curve");
  require(wolfSSL_CTX_load_verify_locations(context, "root.pem", NULL) == WOLFSSL_SUCCESS &&
              wolfSSL_CTX_use_certificate_chain_file(context, "client.pem") == WOLFSSL_SUCCESS &&
              wolfSSL_CTX_use_PrivateKey_file(context, "client.key", WOLFSSL_FILETYPE_PEM) == WOLFSSL_SUCCESS,
      "read its certificates");
  wolfSSL_CTX_set_verify(context, WOLFSSL_VERIFY_PEER, NULL);
  WOLFSSL *const session = wolfSSL_new(context);
  require(session && wolfSSL_check_domain_name(session, "localhost") == WOLFSSL_SUCCESS &&
              wolfSSL_set_fd(session, line) == WOLFSSL_SUCCESS,
      "begin a session");
  return session;
}

/* Returns 1 once `reply` has a whole line, and otherwise what the failing call returned, which is less. */
static int converse(WOLFSSL *session, const char *text, char *reply, int room) {
  int done = wolfSSL_connect(session);
  if (done == WOLFSSL_SUCCESS) done = wolfSSL_write(session, text, (int)strlen(text));
  if (done > 0) done = wolfSSL_write(session, "\n", 1);
  for (int got = 0; done > 0 && !strchr(reply, '\n'); got += done) {
    done = got < room - 1 ? wolfSSL_read(session, reply + got, room - 1 - got) : 0;
  }
  return done > 0 ? 1 : done;
}

int main(int count, char **words) {
  static tls_system system;
  char reply[256] = "", reason[WOLFSSL_MAX_ERROR_SZ];

  require(count == 3 && signal(SIGPIPE, SIG_IGN) != SIG_ERR, "read its arguments");
  require(tls_init_with(&system, read_word, write_word, machine_simulation_at(0)) == COPRIME_OK, "find the cores");
  require(wolfSSL_Init() == WOLFSSL_SUCCESS && tls_wolfssl_register(&system.device, DEVICE_ID) == 0, "start wolfSSL");

  WOLFSSL_CTX *const context = wolfSSL_CTX_new(wolfTLSv1_3_client_method());
  const int line = connect_to((uint16_t)atoi(words[1]));
  WOLFSSL *const session = session_on(context, line);
  const int done = converse(session, words[2], reply, sizeof reply);
  if (done == 1) {
    printf("version %s\nsuite %s\nreply %s", wolfSSL_get_version(session), wolfSSL_get_cipher_name(session), reply);
    wolfSSL_shutdown(session);
  } else {
    printf("failed %s\n", wolfSSL_ERR_error_string((unsigned long)wolfSSL_get_error(session, done), reason));
  }
  wolfSSL_free(session);
  wolfSSL_CTX_free(context);
  wolfSSL_Cleanup();
  return close(line);
}
