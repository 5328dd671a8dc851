/** Gives the very same result for as long as the arguments are the very same. */
export function rememberLast<Inputs extends unknown[], Result>(
  compute: (...inputs: Inputs) => Result,
): (...inputs: Inputs) => Result {
  let last: { readonly inputs: Inputs; readonly result: Result } | undefined;
  return (...inputs) => {
    if (last?.inputs.length !== inputs.length || last.inputs.some((input, index) => input !== inputs[index]))
      last = { inputs, result: compute(...inputs) };
    return last.result;
  };
}
