/* Solves a deal, and prints the answer. From the top of the checkout:
 *
 *   cargo build --release -p sumitaire-c
 *   cc rust/c/examples/solve.c -Irust/c/include -Ltarget/release -lsumitaire -o solve
 *   LD_LIBRARY_PATH=target/release ./solve
 */

#include <stdio.h>

#include "sumitaire.h"

int main(void) {
    char *answer = sumitaire_call(
        "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"solve\","
        " \"params\": {\"game\": \"calculation\", \"deal\": 7}}");
    puts(answer);
    sumitaire_free(answer);
    return 0;
}
