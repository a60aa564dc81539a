//! Reading the weights that `training/network.py` writes. Numbers are little-endian.

use super::Network;
use super::head::Head;
use super::layer::{CHANNELS, Layer, TAPS};

const MAGIC: [u8; 8] = *b"HEXNET01";

impl Network {
    /// None unless the bytes are a whole file of weights.
    pub fn from_bytes(bytes: &[u8]) -> Option<Network> {
        let mut reader = Reader(bytes.strip_prefix(&MAGIC)?);
        let [blocks] = reader.numbers(u8::from_le_bytes)?;
        let first = reader.layer()?;
        let blocks = (0..blocks).map(|_| Some([reader.layer()?, reader.layer()?])).collect::<Option<_>>()?;
        let last = reader.layer()?;
        let head = Head {
            policy: reader.floats()?,
            hidden: (0..2 * CHANNELS).map(|_| reader.floats()).collect::<Option<_>>()?,
            hidden_biases: reader.floats()?,
            value: reader.floats()?,
        };
        reader.0.is_empty().then_some(Network { first, blocks, last, head })
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn numbers<T, const BYTES: usize, const N: usize>(
        &mut self,
        parse: fn([u8; BYTES]) -> T,
    ) -> Option<[T; N]> {
        let chunks = self.0.split_off(..BYTES * N)?.as_chunks().0;
        Some(std::array::from_fn(|index| parse(chunks[index])))
    }

    fn floats<const N: usize>(&mut self) -> Option<[f32; N]> {
        self.numbers(f32::from_le_bytes).filter(|floats| floats.iter().all(|float| float.is_finite()))
    }

    fn layer(&mut self) -> Option<Layer> {
        let mut weights = [[[0; 4 * CHANNELS]; CHANNELS / 4]; TAPS];
        for group in weights.as_flattened_mut() {
            *group = self.numbers(i8::from_le_bytes)?;
        }
        Some(Layer {
            weights,
            scales: self.numbers(i32::from_le_bytes)?,
            biases: self.numbers(i32::from_le_bytes)?,
        })
        .filter(Layer::fits_16_bits)
    }
}
