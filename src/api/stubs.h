/* A kernel is a bare function pointer, so each needs an address of its own even where no code can
 * be generated. Stubs are such addresses, compiled into the library. */
#ifndef XS_API_STUBS_H
#define XS_API_STUBS_H

enum { STUB_ARGUMENTS = 6 };

/* Those arguments that the caller did not pass hold anything. */
typedef void stub_action(const void *request, void *const arguments[STUB_ARGUMENTS]);

/* A function that calls `action`, or NULL if none is left. The caller holds the API's lock. */
void *xs_stub_claim(stub_action *action, const void *request);

/* The architecture's part: stub number i, or NULL after the last. It calls xs_stub_run. */
void *xs_stub_address(int number);
void xs_stub_run(int number, void *const arguments[STUB_ARGUMENTS]);

#endif
