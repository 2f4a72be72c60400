export const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
export const meanOf = (numbers) => sumOf(numbers) / numbers.length;

/** The standard deviation. */
export function deviationOf(numbers) {
  const mean = meanOf(numbers);
  return Math.sqrt(meanOf(numbers.map((number) => (number - mean) * (number - mean))));
}
