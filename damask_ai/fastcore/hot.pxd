# Marks the functions of the built-in games in which a search spends most of its time.
#
# A function that returns `hot_void` has all that it calls inlined, and is compiled twice: for any x86-64 processor,
# and for those with AVX2 and the instructions that count bits. The loader chooses. The results are the same, because
# setup.py forbids fused multiply-add. With any other compiler or platform, `hot_void` is plain `void`.
cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__clang__) \\
        && !DAMASK_AI_CHECKED && !defined(__SANITIZE_THREAD__)
    #define DAMASK_AI_HOT_VOID __attribute__((flatten, target_clones("arch=x86-64-v3", "default"))) void
    #else
    #define DAMASK_AI_HOT_VOID void
    #endif
    """
    ctypedef void hot_void "DAMASK_AI_HOT_VOID"
