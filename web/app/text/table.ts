/** Words by a key that comes from outside, and so may be unknown. Every language must still have these keys. */
export const table = <Words extends Record<string, string>>(words: Words): Words & Record<string, string> => words;
