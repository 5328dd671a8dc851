export { createNavigation } from './navigation/navigation.ts';

export type { Navigation, NavigationSource, Path } from './navigation/navigation.ts';
export type { NavigationOptions } from './navigation/options.ts';
