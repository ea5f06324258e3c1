//! Interval neural networks: layers, activations, data sets, losses and rigorous bounds.
