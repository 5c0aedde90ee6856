export { createClient, type CallOptions, type Client, type ClientOptions } from './client.js';
export { InarowError, isPassing } from './error.js';
export type { FollowMeOptions, FollowOptions } from './follow.js';
export type { PictureOptions } from './picture.js';
export type * from './types.js';
