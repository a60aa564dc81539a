//! The rules of Hex and Chexs.
