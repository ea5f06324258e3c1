//! Bisection, extension and exact solvers for the interval weights of neural networks.
