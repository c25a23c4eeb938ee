declare module 'host:dom' {
  /** The document is 0. */
  type Handle = number;

  export function parent(node: Handle): Handle | undefined;
  export function first(node: Handle): Handle | undefined;
  export function last(node: Handle): Handle | undefined;
  export function next(node: Handle): Handle | undefined;
  export function previous(node: Handle): Handle | undefined;
  /** A template's. */
  export function contents(node: Handle): Handle | undefined;
  /** An element's tag, or `#text` and the like. */
  export function name(node: Handle): string;
  export function namespace(node: Handle): string | undefined;
  export function text(node: Handle): string;
  export function outerHtml(node: Handle): string;
  export function innerHtml(node: Handle): string;
  export function attribute(node: Handle, name: string): string | undefined;
  export function attributeNames(node: Handle): string[];
  export function contains(ancestor: Handle, node: Handle): boolean;

  /** The page's `<style>` elements and linked sheets, in order. */
  export function styleSheets(): Handle[];
  /** False if no style of the page's could start a transition or an animation. */
  export function mayAnimate(): boolean;
  export function byId(id: string): Handle | undefined;
  /** These two give nothing if the selector is not valid. */
  export function query(root: Handle, selector: string, all: boolean): Handle[] | undefined;
  export function matches(node: Handle, selector: string): boolean | undefined;
  /** With `--stand-ins`, HTML for an element that the selector did not find. */
  export function standIn(selector: string): string | undefined;

  export function createElement(namespace: string, tag: string): Handle;
  export function create(name: '#text' | '#comment' | '#document-fragment', text: string): Handle;
  export function parseFragment(context: Handle, html: string): Handle;
  export function parseDocument(html: string): Handle;
  export function clone(node: Handle, deep: boolean): Handle;

  /** Returns whether there are arrivals to take. */
  export function insert(parent: Handle, node: Handle, before: Handle | undefined): boolean;
  export function remove(node: Handle): void;
  export function setAttribute(node: Handle, name: string, value: string | null): void;
  /** Sets an attribute for a moment, for selectors to see. It asks for no frame. */
  export function mark(node: Handle, name: string, value: string | null): void;
  export function setData(node: Handle, text: string): void;
  /** Rewrites an only child in place, if it is a text node that the page has never seen. */
  export function replaceLoneText(parent: Handle, text: string): boolean;
  /** Adds the next node of the page's source to the tree. */
  export function parseNext(): Handle | undefined;
  /** The elements that have joined the page and that have an id, or load or run something. */
  export function takeArrivals(): Handle[];
  /** Says whether a click would reach a listener on this node. */
  export function setListening(node: Handle, isListening: boolean): void;
}
