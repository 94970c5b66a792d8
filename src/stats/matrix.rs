//! The little linear algebra that fits need, in a fixed order of operations on every platform.

/// A square matrix, by rows.
pub(super) type Matrix = Vec<Vec<f64>>;

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// Inverts a symmetric, positive semi-definite matrix by the sweep operator. A row that depends on
/// earlier rows is left out: its row and column of the result are zero.
pub(super) fn inverse(matrix: &Matrix) -> Matrix {
    let mut swept = matrix.clone();
    for at in 0..swept.len() {
        let pivot = swept[at][at];
        let factor = if pivot > matrix[at][at] * 1e-11 { 1.0 / pivot } else { 0.0 };
        let pivot_row: Vec<f64> = swept[at].iter().map(|entry| entry * factor).collect();
        for row in &mut swept {
            let lead = row[at];
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= lead * above);
            row[at] = -lead * factor;
        }
        swept[at] = pivot_row;
        swept[at][at] = factor;
    }
    swept
}
