import type { Plugin } from 'vite';

/**
 * watlas builds its bindings from strings, which the editor's content security policy forbids. Each of these
 * expressions is replaced with a closure that does the same with the variables in scope there.
 */
const CLOSURES: Readonly<Record<string, string>> = {
  'new Function(...args,invokerFnBody)(...closureArgs)': `function (...values) {
    checkArgCount(values.length, minArgs, expectedArgCount, humanName, throwBindingError);
    const destructors = needsDestructorStack ? [] : null;
    const types = argTypes.slice(isClassMethodFunc ? 1 : 2);
    if (isClassMethodFunc) values.unshift(this);
    const wired = types.map((type, index) => type.toWireType(destructors, values[index]));
    const result = cppInvokerFunc(cppTargetFunc, ...wired);
    if (destructors) runDestructors(destructors);
    else types.forEach((type, index) => type.destructorFunction?.(wired[index]));
    if (returns) return argTypes[0].fromWireType(result);
  }`,
  'new Function(...params,functionBody)(...args)': `(target, method, destructors, pointer) => {
    const values = types.map((type) => type.readValueFromPointer((pointer += type.argPackAdvance) - type.argPackAdvance));
    const result = kind === 1 ? new method(...values) : method.call(...(kind === 0 ? [target] : []), ...values);
    if (!retType.isVoid) return emval_returnValue(retType, destructors, result);
  }`,
};

export function watlasWithoutEval(): Plugin {
  return {
    name: 'watlas-without-eval',
    transform: {
      filter: { id: /watlas\.js$/ },
      handler(source) {
        const code = Object.entries(CLOSURES).reduce((text, [from, to]) => text.replace(from, () => to), source);
        if (code.includes('new Function')) this.error('watlas has changed: it builds code from strings in a new way.');
        return { code, map: null };
      },
    },
  };
}
