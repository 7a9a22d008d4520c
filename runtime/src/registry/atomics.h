/* The stores and loads that threads share. CVC_RELEASE and CVC_ACQUIRE are for pointers. */
#ifndef CVC_ATOMICS_H
#define CVC_ATOMICS_H

#if defined(__GNUC__) || defined(__clang__)
#define CVC_STORE(type, into, from) __atomic_store(into, from, __ATOMIC_RELAXED)
#define CVC_RELEASE(type, into, value) __atomic_store_n(into, value, __ATOMIC_RELEASE)
#define CVC_ACQUIRE(type, from) __atomic_load_n(from, __ATOMIC_ACQUIRE)
#else

/* A volatile access is whole, but orders nothing on ARM or with /volatile:iso, so a fence goes with it.
 * ARM is tested for first, because ARM64EC also defines _M_X64. */
#if defined(_MSC_VER) && (defined(_M_ARM64) || defined(_M_ARM64EC) || defined(_M_ARM))
#include <intrin.h>
#define CVC_FENCE() __dmb(0xB) /* ISH: loads and stores, among all cores. */
#elif defined(_MSC_VER) && (defined(_M_X64) || defined(_M_IX86))
#include <intrin.h>
#define CVC_FENCE() _ReadWriteBarrier() /* The processor keeps this order; only the compiler must be told. */
#else
#include <stdatomic.h>
#define CVC_FENCE() atomic_thread_fence(memory_order_acq_rel)
#endif

/* An argument is evaluated before the call, so the fence follows the load or the computing of the pointer. */
static inline void *cvc_then_fence(void *pointer)
{
    CVC_FENCE();
    return pointer;
}

#define CVC_STORE(type, into, from) (*(type volatile *)(into) = *(from))
#define CVC_RELEASE(type, into, value) (*(type volatile *)(into) = (type)cvc_then_fence(value))
#define CVC_ACQUIRE(type, from) ((type)cvc_then_fence(*(type const volatile *)(from)))
#endif

#endif
