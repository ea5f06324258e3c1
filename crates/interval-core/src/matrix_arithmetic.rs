//! Sums and products of matrices, as methods that check the shapes and as operators.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::{Affine, Batch, Error, Interval, IntervalMatrix};

impl IntervalMatrix {
    /// The matrix product, as tightly as [`Affine`] states. Large products use rayon's threads.
    ///
    /// # Errors
    /// [`Error::Shape`] if `other` has not as many rows as `self` has columns.
    pub fn matmul(&self, other: &Self) -> Result<Self, Error> {
        Error::check_shape("the second factor", (self.ncols(), other.ncols()), other.shape())?;
        if self.is_point() && !other.is_point() {
            // The kernel for points on the right is several times faster.
            return Ok(other.transpose().matmul(&self.transpose())?.transpose());
        }
        let map = Affine::linear(other);
        self.map_rows(other.ncols(), other.lower().len(), |block, product: &mut Batch| {
            map.apply_to(block, product)?;
            std::mem::swap(block, product);
            Ok(())
        })
    }

    /// The sum. Each entry is tightest.
    ///
    /// # Errors
    /// [`Error::Shape`] if the shapes differ.
    pub fn try_add(&self, other: &Self) -> Result<Self, Error> {
        self.zip_map(other, Add::add)
    }

    /// The difference. Each entry is tightest.
    ///
    /// # Errors
    /// [`Error::Shape`] if the shapes differ.
    pub fn try_sub(&self, other: &Self) -> Result<Self, Error> {
        self.zip_map(other, Sub::sub)
    }

    /// The matrix of what `function` makes of each pair of matching entries.
    ///
    /// # Errors
    /// [`Error::Shape`] if the shapes differ.
    pub fn zip_map(
        &self,
        other: &Self,
        mut function: impl FnMut(Interval, Interval) -> Interval,
    ) -> Result<Self, Error> {
        Error::check_shape("the second operand", self.shape(), other.shape())?;
        let mut others = other.iter();
        Ok(self.map(|x| function(x, others.next().unwrap_or_default())))
    }
}

impl Neg for &IntervalMatrix {
    type Output = IntervalMatrix;

    fn neg(self) -> IntervalMatrix {
        self.map(Neg::neg)
    }
}

impl Neg for IntervalMatrix {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

/// Derives an operator on two matrices, each owned or borrowed, from the method that can fail.
macro_rules! matrix_operator {
    ($Operator:ident::$operate:ident, $Assign:ident::$assign:ident = $checked:ident) => {
        matrix_operator!($Operator::$operate = $checked, IntervalMatrix, IntervalMatrix);
        matrix_operator!($Operator::$operate = $checked, IntervalMatrix, &IntervalMatrix);
        matrix_operator!($Operator::$operate = $checked, &IntervalMatrix, IntervalMatrix);
        matrix_operator!($Operator::$operate = $checked, &IntervalMatrix, &IntervalMatrix);
        assignment!($Operator::$operate, $Assign::$assign);
    };
    ($Operator:ident::$operate:ident = $checked:ident, $Left:ty, $Right:ty) => {
        impl $Operator<$Right> for $Left {
            type Output = IntervalMatrix;

            fn $operate(self, other: $Right) -> IntervalMatrix {
                self.$checked(&other).unwrap_or_else(|error| panic!("{error}"))
            }
        }
    };
}

/// Derives `a ∘= b` from `&a ∘ b`.
macro_rules! assignment {
    ($Operator:ident::$operate:ident, $Assign:ident::$assign:ident) => {
        impl<T> $Assign<T> for IntervalMatrix
        where
            for<'a> &'a Self: $Operator<T, Output = Self>,
        {
            fn $assign(&mut self, other: T) {
                *self = (&*self).$operate(other);
            }
        }
    };
}

/// Derives a matrix's product with a scalar, and its quotient by one. Each entry is tightest.
macro_rules! scalar_operators {
    ($Matrix:ty, $Scalar:ty) => {
        impl Mul<$Scalar> for $Matrix {
            type Output = IntervalMatrix;

            fn mul(self, factor: $Scalar) -> IntervalMatrix {
                self.map(|x| x * factor)
            }
        }

        impl Mul<$Matrix> for $Scalar {
            type Output = IntervalMatrix;

            fn mul(self, matrix: $Matrix) -> IntervalMatrix {
                matrix * self
            }
        }

        impl Div<$Scalar> for $Matrix {
            type Output = IntervalMatrix;

            fn div(self, divisor: $Scalar) -> IntervalMatrix {
                self.map(|x| x / divisor)
            }
        }
    };
}

matrix_operator!(Add::add, AddAssign::add_assign = try_add);
matrix_operator!(Sub::sub, SubAssign::sub_assign = try_sub);
matrix_operator!(Mul::mul, MulAssign::mul_assign = matmul);
assignment!(Div::div, DivAssign::div_assign);
scalar_operators!(IntervalMatrix, Interval);
scalar_operators!(IntervalMatrix, f64);
scalar_operators!(&IntervalMatrix, Interval);
scalar_operators!(&IntervalMatrix, f64);
