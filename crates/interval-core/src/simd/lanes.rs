//! A few SIMD registers that compute like one number.

use std::ops::{Add, Div, Mul, Neg, Sub};

use pulp::{Simd, bytemuck};

use crate::round::fma;

/// `N` registers of `f64`. Working on several at once hides the latency of each.
///
/// Everything here is `#[inline(always)]`, and so is every kernel: only code inlined into pulp's
/// dispatch is compiled for the instruction set that it detected.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd, const N: usize> {
    simd: S,
    registers: [S::f64s; N],
}

/// The lower and upper bounds of several intervals, or two numbers that stand for them.
pub(crate) type Pair<S, const N: usize> = (Lanes<S, N>, Lanes<S, N>);

/// Defines a method that applies one of pulp's binary operations to each register.
macro_rules! lanewise {
    ($visibility:vis $method:ident = $operation:ident) => {
        #[inline(always)]
        $visibility fn $method(mut self, other: Self) -> Self {
            for i in 0..N {
                self.registers[i] = self.simd.$operation(self.registers[i], other.registers[i]);
            }
            self
        }
    };
}

impl<S: Simd, const N: usize> Lanes<S, N> {
    /// How many numbers it holds.
    pub(crate) const LEN: usize = N * S::F64_LANES;

    #[inline(always)]
    pub(crate) fn splat(simd: S, value: f64) -> Self {
        Self { simd, registers: [simd.splat_f64s(value); N] }
    }

    /// `value` in every lane, in the shape of `self`.
    #[inline(always)]
    pub(crate) fn constant(self, value: f64) -> Self {
        Self::splat(self.simd, value)
    }

    /// Reads the first `LEN` values.
    #[inline(always)]
    pub(crate) fn load(simd: S, values: &[f64]) -> Self {
        let source = S::as_simd_f64s(&values[..Self::LEN]).0;
        let mut lanes = Self::splat(simd, 0.0);
        for (register, value) in lanes.registers.iter_mut().zip(source) {
            *register = *value;
        }
        lanes
    }

    /// Overwrites the first `LEN` values.
    #[inline(always)]
    pub(crate) fn store(self, values: &mut [f64]) {
        let target = S::as_mut_simd_f64s(&mut values[..Self::LEN]).0;
        for (value, register) in target.iter_mut().zip(&self.registers) {
            *value = *register;
        }
    }

    #[inline(always)]
    pub(crate) fn values(&self) -> &[f64] {
        bytemuck::cast_slice(&self.registers)
    }

    // Given one NaN, processors differ on which operand these return; no kernel relies on it.
    lanewise!(pub(crate) min = min_f64s);
    lanewise!(pub(crate) max = max_f64s);
    lanewise!(and = and_f64s);
    lanewise!(xor = xor_f64s);

    /// `self × factor + term`, rounded once.
    #[inline(always)]
    pub(crate) fn mul_add(mut self, factor: Self, term: Self) -> Self {
        if !has_fused_instruction::<S>() {
            let values: &mut [f64] = bytemuck::cast_slice_mut(&mut self.registers);
            for ((value, &factor), &term) in
                values.iter_mut().zip(factor.values()).zip(term.values())
            {
                *value = fma(*value, factor, term);
            }
            return self;
        }
        for i in 0..N {
            self.registers[i] =
                self.simd.mul_add_f64s(self.registers[i], factor.registers[i], term.registers[i]);
        }
        self
    }

    /// `self + share × |self|`, rounded once: up for a positive `share`, down for a negative one.
    #[inline(always)]
    pub(crate) fn nudge(self, share: f64) -> Self {
        self.abs().mul_add(self.constant(share), self)
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        self.and(self.constant(f64::from_bits(u64::MAX >> 1)))
    }

    /// `self`, negated where `sign` has its sign bit set.
    #[inline(always)]
    pub(crate) fn times_sign(self, sign: Self) -> Self {
        self.xor(sign.and(self.constant(-0.0)))
    }

    /// `yes` where `self < other`, and `no` elsewhere, which includes where either is NaN.
    #[inline(always)]
    pub(crate) fn if_less(mut self, other: Self, yes: Self, no: Self) -> Self {
        for i in 0..N {
            let less = self.simd.less_than_f64s(self.registers[i], other.registers[i]);
            self.registers[i] = self.simd.select_f64s(less, yes.registers[i], no.registers[i]);
        }
        self
    }

    /// 2 to the power `self`, which is a whole number from −1022 to 1023.
    #[inline(always)]
    pub(crate) fn power_of_two(self) -> Self {
        // Adding 2²⁰ leaves the biased exponent at the bottom of the high 32 bits and nothing in
        // the low 32. Shifting both halves by 20 then moves it into the exponent field.
        let mut biased = self + self.constant(1023.0 + 1_048_576.0);
        for half in bytemuck::cast_slice_mut::<S::f64s, S::u32s>(&mut biased.registers) {
            *half = self.simd.wrapping_dyn_shl_u32s(*half, self.simd.splat_u32s(20));
        }
        biased
    }
}

/// Whether pulp's multiply-add is one instruction. Elsewhere it calls `f64::mul_add`, which
/// [`fma`] stands in for.
#[inline(always)]
const fn has_fused_instruction<S: Simd>() -> bool {
    cfg!(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))
        && S::F64_LANES > 1
}

impl<S: Simd, const N: usize> Add for Lanes<S, N> {
    type Output = Self;
    lanewise!(add = add_f64s);
}

impl<S: Simd, const N: usize> Sub for Lanes<S, N> {
    type Output = Self;
    lanewise!(sub = sub_f64s);
}

impl<S: Simd, const N: usize> Mul for Lanes<S, N> {
    type Output = Self;
    lanewise!(mul = mul_f64s);
}

impl<S: Simd, const N: usize> Div for Lanes<S, N> {
    type Output = Self;
    lanewise!(div = div_f64s);
}

impl<S: Simd, const N: usize> Neg for Lanes<S, N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.xor(self.constant(-0.0))
    }
}
