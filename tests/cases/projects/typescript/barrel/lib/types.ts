export interface Job { name: string; priority: Priority }
export enum Priority { Low, High }
