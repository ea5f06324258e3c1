//! Levenberg-Marquardt, conjugate gradient, Adam and ridge for the real weights of interval neural networks.
