# The two things that threads of a search need from the processor: a small lock, and a flag.
cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <windows.h>
    #define damask_ai_try_lock(lock) (!_InterlockedExchange16((volatile short *)(lock), 1))
    #define damask_ai_unlock(lock) ((void)_InterlockedExchange16((volatile short *)(lock), 0))
    #define damask_ai_is_set(place) (*(volatile short *)(place) != 0)
    #define damask_ai_set(flag, value) ((void)(*(volatile int *)(flag) = (value)))
    #define damask_ai_yield() SwitchToThread()
    #else
    #include <sched.h>
    #define damask_ai_try_lock(lock) (!__atomic_exchange_n((lock), 1, __ATOMIC_ACQUIRE))
    #define damask_ai_unlock(lock) __atomic_store_n((lock), 0, __ATOMIC_RELEASE)
    #define damask_ai_is_set(place) (__atomic_load_n((place), __ATOMIC_RELAXED) != 0)
    #define damask_ai_set(flag, value) __atomic_store_n((flag), (value), __ATOMIC_RELAXED)
    #define damask_ai_yield() sched_yield()
    #endif

    /* A lock is held for a microsecond or so, unless its holder has lost its core. */
    static inline void damask_ai_lock(short *lock) {
        for (int spins = 0; damask_ai_is_set(lock) || !damask_ai_try_lock(lock); spins++)
            if (spins > 4000) damask_ai_yield();
    }
    """
    ctypedef short Lock "short"
    void lock "damask_ai_lock"(Lock* lock) noexcept nogil
    void unlock "damask_ai_unlock"(Lock* lock) noexcept nogil
    bint is_raised "damask_ai_is_set"(const int* flag) noexcept nogil
    void set_flag "damask_ai_set"(int* flag, bint value) noexcept nogil
