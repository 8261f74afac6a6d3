// A compiler transform for the checked build: it passes the address of every raw load and store in the kernels through
// assembly/bounds-checks.ts.
import { CallExpression, Node } from 'assemblyscript';

const ACCESS_PATTERN = /^(?:(?:v128|[if](?:32|64))\.)?(load|store)(\d*)(x?)/;
const BULK_FUNCTIONS = { 'memory.copy': 'copyChecked', 'memory.fill': 'fillChecked' };

export default class CheckAccesses {
  afterParse(parser) {
    for (const source of parser.sources)
      if (!source.isLibrary && !source.internalPath.endsWith('bounds-checks')) visitNode(source.statements);
  }
}

function visitNode(node) {
  if (!(node instanceof Node || Array.isArray(node))) return;
  for (const child of Object.values(node)) visitNode(child);
  if (node instanceof CallExpression) instrumentCall(node);
}

function instrumentCall(call) {
  const { range, args, typeArguments } = call;
  const name = call.expression.range.toString();
  const createIdentifier = (text) => Node.createIdentifierExpression(text, range);
  const createInteger = (value) => Node.createIntegerLiteralExpression(i64_new(value), range);
  if (Object.hasOwn(BULK_FUNCTIONS, name)) call.expression = createIdentifier(BULK_FUNCTIONS[name]);
  const [match, operation, bitCount, isExtending] = ACCESS_PATTERN.exec(name) ?? [];
  if (!match || (!name.includes('.') && name !== operation)) return;

  // The constant offset follows the address, any vector or value, and any lane index.
  const offset = args[name.includes('_lane') ? 3 : operation === 'store' ? 2 : 1] ?? createInteger(0);
  const byteCount = typeArguments
    ? Node.createCallExpression(createIdentifier('sizeof'), typeArguments, [], range)
    : createInteger(isExtending ? 8 : (bitCount || name.match(/\d+/)[0]) / 8);
  args[0] = Node.createCallExpression(
    createIdentifier('checkAccess'),
    null,
    [args[0], offset, byteCount],
    range,
  );
}
