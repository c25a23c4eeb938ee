'use strict';
// `util.parseArgs`.

const { coded } = require('../errors/index.js');

const refusal = (code, message) => coded(TypeError, `ERR_PARSE_ARGS_${code}`, message);

function parseArgs(config = {}) {
  const { args = globalThis.process.argv.slice(2), options = {}, strict = true } = config;
  const { allowPositionals = !strict, allowNegative = false } = config;
  const tokens = [...tokenize(args, options)];
  const [values, positionals] = [Object.create(null), /** @type {string[]} */ ([])];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      const complaint = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      if (!allowPositionals) throw refusal('UNEXPECTED_POSITIONAL', complaint);
      positionals.push(token.value);
    } else if (token.kind === 'option') {
      const isNegated = allowNegative && token.name.startsWith('no-') && token.value === undefined;
      if (isNegated) token.name = token.name.slice('no-'.length);
      const option = Object.hasOwn(options, token.name) ? options[token.name] : undefined;
      if (strict) check(token, option, allowPositionals);
      const value = token.value ?? !isNegated;
      if (option?.multiple) (values[token.name] ??= []).push(value);
      else values[token.name] = value;
    }
  }
  for (const [name, option] of Object.entries(options))
    if (option.default !== undefined) values[name] ??= option.default;
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
}

/** @returns {Generator<any>} */
function* tokenize(args, options) {
  let hasEnded = false;
  for (let index = 0; index < args.length; index++) {
    const argument = args[index];
    if (hasEnded || !/^-./.test(argument)) {
      yield { kind: 'positional', index, value: argument };
    } else if (argument === '--') {
      hasEnded = true;
      yield { kind: 'option-terminator', index };
    } else {
      for (const { name, rawName, inline } of split(argument, options)) {
        const token = { kind: 'option', name, rawName, index };
        const takesNext = inline === undefined && options[name]?.type === 'string' && index + 1 < args.length;
        const value = takesNext ? args[++index] : inline;
        yield { ...token, value, inlineValue: value === undefined ? undefined : !takesNext };
      }
    }
  }
}

/** One long option, or a group of short ones up to the first that takes a value. */
function* split(argument, options) {
  const [, long, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(argument) ?? [];
  if (long) return yield { name: long, rawName: `--${long}`, inline };
  for (let at = 1; at < argument.length; at++) {
    const name = Object.keys(options).find((each) => options[each].short === argument[at]) ?? argument[at];
    const rest = (options[name]?.type === 'string' && argument.slice(at + 1)) || undefined;
    yield { name, rawName: `-${argument[at]}`, inline: rest };
    if (rest) return;
  }
}

function check({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (!option) {
    const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- "${rawName}"`;
    throw refusal('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? advice : ''}`);
  }
  const usage = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  const wrong = (complaint) => refusal('INVALID_OPTION_VALUE', `Option ${complaint}`);
  if (option.type === 'string' && value === undefined) throw wrong(`'${usage} <value>' argument missing`);
  if (option.type === 'boolean' && value !== undefined) throw wrong(`'${usage}' does not take an argument`);
  if (inlineValue === false && /^-./.test(value)) throw wrong(`'${rawName}' argument is ambiguous.`);
}

module.exports = { parseArgs };
