/**
 * Like `structuredClone`, but it also reads through a `Proxy`, such as the reactive state of a UI framework, and
 * leaves a function for validation to reject.
 */
export function cloneData<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Array.from(value, cloneData) as Value;
  if (Object.prototype.toString.call(value) !== '[object Object]') return structuredClone(value);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, cloneData(field)])) as Value;
}
