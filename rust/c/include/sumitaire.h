/* The sumitaire engine. Build it with: cargo build --release -p sumitaire-c
 * The methods and their JSON are described in docs/front-ends.md. */

#ifndef SUMITAIRE_H
#define SUMITAIRE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Answers one JSON-RPC 2.0 message. Both are UTF-8 and end in a zero byte.
 *
 * The answer is never NULL: a bad request, NULL included, gets a JSON-RPC error, and a notification
 * gets an empty string. Release it with sumitaire_free.
 *
 * There is nothing to set up, and any number of threads may call at once. A search takes at most
 * 10 seconds, unless the request gives its own "timeout". */
char *sumitaire_call(const char *request);

/* Releases an answer, on any thread. NULL is ignored. */
void sumitaire_free(char *answer);

#ifdef __cplusplus
}
#endif

#endif
