../traces/saxpy/kernel-1.traceg
