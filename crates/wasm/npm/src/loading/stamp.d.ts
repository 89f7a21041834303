/** The name of a custom section that only this build's module has. The build writes the script that this declares. */
export declare const STAMP: string;
