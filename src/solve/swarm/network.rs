//! A feed-forward network with two hidden layers, trained by backpropagation with Adam.
//!
//! The loops are written out because matrix libraries choose their instructions, and so their
//! rounding, by processor; a seed must give one result everywhere.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::seed::Random;
use crate::solve::SolverSettings;

/// What an agent saw, and the way that it went.
#[derive(Clone, PartialEq)]
pub(super) struct Row {
    pub inputs: Vec<f32>,
    pub label: usize,
}

const RATE: f32 = 0.01;

pub(super) struct Network {
    /// The number of units in each layer, the inputs first.
    sizes: [usize; 4],
    /// Layer by layer: the biases, then for each input its weight into every unit.
    weights: Vec<f32>,
    /// Adam's running means of each gradient and of its square, and their corrections for a cold start.
    moments: Vec<(f32, f32)>,
    cold: (f32, f32),
}

impl Network {
    pub fn new(inputs: usize, hidden: usize, random: &mut Random) -> Self {
        let sizes = [inputs, hidden, hidden, 4];
        let mut weights = Vec::new();
        for pair in sizes.windows(2) {
            let reach = (6.0 / pair[0] as f32).sqrt(); // He's initialisation, for rectifiers.
            weights.resize(weights.len() + pair[1], 0.0);
            weights.extend((0..pair[0] * pair[1]).map(|_| random.random_range(-reach..reach)));
        }
        Self { sizes, moments: vec![(0.0, 0.0); weights.len()], weights, cold: (1.0, 1.0) }
    }

    fn layer(&self, layer: usize) -> std::ops::Range<usize> {
        let length = |layer: usize| (self.sizes[layer] + 1) * self.sizes[layer + 1];
        let begin = (0..layer).map(length).sum();
        begin..begin + length(layer)
    }

    /// Each layer's outputs, after the inputs. The last are the chances of the four directions.
    fn forward(&self, inputs: &[f32]) -> [Vec<f32>; 4] {
        let mut values = [inputs.to_vec(), Vec::new(), Vec::new(), Vec::new()];
        for layer in 0..3 {
            let (biases, weights) = self.weights[self.layer(layer)].split_at(self.sizes[layer + 1]);
            let mut sums = biases.to_vec();
            for (&input, weights) in values[layer].iter().zip(weights.chunks(biases.len())) {
                add_scaled(&mut sums, input, weights);
            }
            values[layer + 1] =
                if layer < 2 { sums.into_iter().map(|sum| sum.max(0.0)).collect() } else { softmax(&sums) };
        }
        values
    }

    pub fn chances(&self, inputs: &[f32]) -> Vec<f32> {
        let [.., chances] = self.forward(inputs);
        chances
    }

    /// The cross-entropy, summed over the rows.
    fn loss(&self, rows: &[&Row]) -> f32 {
        rows.iter().map(|row| -libm::logf(self.chances(&row.inputs)[row.label].max(1e-12))).sum()
    }

    /// The gradient of [`loss`](Self::loss).
    fn gradient(&self, rows: &[&Row]) -> Vec<f32> {
        let mut gradient = vec![0.0; self.weights.len()];
        for row in rows {
            let values = self.forward(&row.inputs);
            let mut blame = values[3].clone();
            blame[row.label] -= 1.0;
            for layer in (0..3).rev() {
                let units = blame.len();
                let (biases, weights) = gradient[self.layer(layer)].split_at_mut(units);
                add_scaled(biases, 1.0, &blame);
                for (&input, weights) in values[layer].iter().zip(weights.chunks_mut(units)) {
                    add_scaled(weights, input, &blame);
                }
                let passed_back = |(&input, weights): (&f32, &[f32])| {
                    if layer > 0 && input > 0.0 {
                        weights.iter().zip(&blame).map(|(weight, blame)| weight * blame).sum()
                    } else {
                        0.0
                    }
                };
                blame = values[layer]
                    .iter()
                    .zip(self.weights[self.layer(layer)][units..].chunks(units))
                    .map(passed_back)
                    .collect();
            }
        }
        gradient
    }

    fn descend(&mut self, batch: &[&Row]) {
        let gradient = self.gradient(batch);
        self.cold = (self.cold.0 * 0.9, self.cold.1 * 0.999);
        for ((weight, (mean, square)), slope) in self.weights.iter_mut().zip(&mut self.moments).zip(gradient) {
            // The tiny term keeps the means of a dead unit out of the slow subnormal range.
            let slope = slope / batch.len() as f32 + 1e-15;
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.999 * *square + 0.001 * slope * slope);
            *weight -= RATE * (*mean / (1.0 - self.cold.0)) / ((*square / (1.0 - self.cold.1)).sqrt() + 1e-7);
        }
    }

    /// Trains in batches until the loss on the held-out rows stops falling.
    pub fn train(&mut self, rows: &[Row], settings: &SolverSettings, random: &mut Random) {
        let mut rows: Vec<&Row> = rows.iter().collect();
        rows.shuffle(random);
        let held = (settings.held_out * rows.len() as f64) as usize;
        let (held_out, training) = rows.split_at_mut(held);
        let (mut lowest, mut waited) = (f32::INFINITY, 0);
        for _ in 0..settings.epochs {
            training.shuffle(random);
            training.chunks(settings.batch).for_each(|batch| self.descend(batch));
            let loss = self.loss(if held_out.is_empty() { training } else { held_out });
            (lowest, waited) = if loss < lowest { (loss, 0) } else { (lowest, waited + 1) };
            if waited >= settings.patience {
                break;
            }
        }
    }
}

fn add_scaled(sums: &mut [f32], scale: f32, values: &[f32]) {
    if scale != 0.0 {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
    }
}

fn softmax(sums: &[f32]) -> Vec<f32> {
    let highest = sums.iter().copied().fold(f32::MIN, f32::max);
    let powers: Vec<f32> = sums.iter().map(|sum| libm::expf((sum - highest).max(-30.0))).collect();
    let total: f32 = powers.iter().sum();
    powers.into_iter().map(|power| power / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::{Purpose, stream};

    #[test]
    fn backpropagation_gives_the_numerical_gradient() {
        let mut random = stream(1, Purpose::Solve, &[]);
        let mut network = Network::new(5, 6, &mut random);
        let mut row = |label| Row { inputs: (0..5).map(|_| random.random_range(-1.0..1.0)).collect(), label };
        let rows = [row(0), row(1), row(3)];
        let rows: Vec<&Row> = rows.iter().collect();
        let gradient = network.gradient(&rows);
        assert!(gradient.iter().filter(|slope| slope.abs() > 0.05).count() > 30);
        for (place, slope) in gradient.into_iter().enumerate() {
            let weight = network.weights[place];
            let mut loss_at = |weight| {
                network.weights[place] = weight;
                network.loss(&rows)
            };
            let measured = (loss_at(weight + 0.001) - loss_at(weight - 0.001)) / 0.002;
            assert!((measured - slope).abs() < 0.005, "weight {place}: {measured} against {slope}");
            network.weights[place] = weight;
        }
    }

    #[test]
    fn it_learns_exclusive_or() {
        let mut random = stream(2, Purpose::Solve, &[]);
        let rows: Vec<Row> = (0..400)
            .map(|n| Row { inputs: vec![(n & 1) as f32, (n >> 1 & 1) as f32], label: (n ^ n >> 1) & 1 })
            .collect();
        let mut network = Network::new(2, 16, &mut random);
        network.train(&rows, &SolverSettings::default(), &mut random);
        assert!(rows.iter().all(|row| network.chances(&row.inputs)[row.label] > 0.8));
    }
}
