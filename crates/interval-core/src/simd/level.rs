//! The choice of instruction set, made at run time and by the size of the work.

use pulp::{Arch, Simd, WithSimd};

/// The fewest values for which AVX-512 is used: two of its registers. Shorter work is bound by
/// latency, which the wider registers only add to.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
const WIDE_FROM: usize = 16;

/// An instruction set that this processor can run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Native(Arch),
    /// Eight lanes in plain Rust, so that tests cover AVX-512's width on any processor.
    #[cfg(test)]
    EightLanes,
}

#[cfg(test)]
thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

impl Level {
    /// The best one for a loop over `len` values.
    #[inline]
    pub(crate) fn for_len(len: usize) -> Self {
        #[cfg(test)]
        if let Some(level) = FORCED.get() {
            return level;
        }
        Self::Native(match (Arch::new(), len) {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Arch::V4(wide), ..WIDE_FROM) => Arch::V3(*wide),
            (widest, _) => widest,
        })
    }

    /// Runs a kernel, compiled for this instruction set.
    #[inline(always)]
    pub(crate) fn dispatch<Kernel: WithSimd>(self, kernel: Kernel) -> Kernel::Output {
        match self {
            Self::Native(arch) => arch.dispatch(kernel),
            #[cfg(test)]
            Self::EightLanes => pulp::Scalar512b.vectorize(kernel),
        }
    }

    /// The values in one register.
    #[cfg_attr(not(feature = "nalgebra"), expect(dead_code, reason = "only `Affine` asks"))]
    pub(crate) fn lanes(self) -> usize {
        struct Count;

        impl WithSimd for Count {
            type Output = usize;

            fn with_simd<S: Simd>(self, _: S) -> usize {
                S::F64_LANES
            }
        }

        self.dispatch(Count)
    }

    /// What `work` gives with scalar code, with eight lanes, and with the narrowest and the widest
    /// registers that this processor is given.
    #[cfg(all(test, feature = "nalgebra"))]
    pub(crate) fn on_each<T>(work: impl Fn() -> T) -> [T; 4] {
        let [narrow, wide] = [1, usize::MAX].map(Self::for_len);
        [Self::Native(Arch::Scalar), Self::EightLanes, narrow, wide].map(|level| {
            FORCED.set(Some(level));
            let result = work();
            FORCED.set(None);
            result
        })
    }
}
