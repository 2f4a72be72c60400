/** No name of a task has a dot or a slash. */
export const isModule = (task: string): boolean => /[./\\]/.test(task);
