import type { Problem } from './level.ts';

export function objectError(object: string, code: string, message: string, field?: string): Problem {
  return { severity: 'error', code, message, object, ...(field && { field }) };
}

export function isError(problem: Problem): boolean {
  return problem.severity === 'error';
}

/** One line: the file, the place, the cause and the way out. */
export function describeProblem({ object, message }: Problem, fileName: string): string {
  return `${fileName}: ${object === undefined ? '' : `object ${JSON.stringify(object)}: `}${message}`;
}
