/* Stores that pass the caches by, and so need not read the line that they overwrite. A machine
 * without them makes ordinary ones. They must be inlined, so the build cannot choose a file. */
#ifndef XS_API_STREAMING_H
#define XS_API_STREAMING_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef long long stream_vector __attribute__((vector_size(16), may_alias));

/* `to` is aligned to the vector. */
static inline void stream_to(void *to, stream_vector value)
{
#ifdef __SSE2__
    _mm_stream_si128(to, value);
#else
    *(stream_vector *)to = value;
#endif
}

/* Orders the streamed stores before those that follow, as ordinary ones are. */
static inline void finish_streaming(void)
{
#ifdef __SSE2__
    _mm_sfence();
#endif
}

#endif
