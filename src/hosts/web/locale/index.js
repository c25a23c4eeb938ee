'use strict';
// The en-US forms of numbers, dates and sorting. The engine has no `Intl`, so these stand in for
// its own methods; any other locale, and any option that is not read here, is named as missing.

const core = require('host:core');
const { timeZone, unsupported } = core;
const { lacking } = require('../globals/platform.js');

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const CURRENCIES = { USD: '$', EUR: '€', GBP: '£', CNY: 'CN¥', INR: '₹', JPY: '¥' };
const MEASURES = {
  millisecond: 'ms',
  second: 'sec',
  minute: 'min',
  hour: 'hr',
  byte: 'byte',
  kilobyte: 'kB',
  megabyte: 'MB',
  gigabyte: 'GB',
};
const UNITS = ['', 'K', 'M', 'B', 'T'];
const DATE_STYLES = {
  full: { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' },
  long: { year: 'numeric', month: 'long', day: 'numeric' },
  medium: { year: 'numeric', month: 'short', day: 'numeric' },
  short: { year: '2-digit', month: 'numeric', day: 'numeric' },
};
const TIME_STYLES = {
  full: { hour: 'numeric', minute: 'numeric', second: 'numeric', timeZoneName: 'long' },
  long: { hour: 'numeric', minute: 'numeric', second: 'numeric', timeZoneName: 'short' },
  medium: { hour: 'numeric', minute: 'numeric', second: 'numeric' },
  short: { hour: 'numeric', minute: 'numeric' },
};
/** Minutes ahead of UTC, for zones whose clocks have not changed since 1991. */
const STEADY_ZONES = {
  UTC: 0,
  'Etc/UTC': 0,
  GMT: 0,
  'Asia/Kolkata': 330,
  'Asia/Hong_Kong': 480,
  'Asia/Shanghai': 480,
  'Asia/Singapore': 480,
  'Asia/Taipei': 480,
  'Asia/Seoul': 540,
  'Asia/Tokyo': 540,
};
const DATE_PARTS = ['weekday', 'year', 'month', 'day'];
const TIME_PARTS = ['hour', 'minute', 'second', 'fractionalSecondDigits'];
/** Punctuation in the order of collation. It all comes before digits, and they before letters. */
const PUNCTUATION = '\t\n _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$';

/** V8 keeps its formatter only for calls without options. */
const NEW_FORMATTER_MS = 0.04;

/** @type {Record<string, any>} */
const NO_OPTIONS = {};

/** A sort compares each string many times. */
const knownKeys = new Map();

function formatNumber(receiver, locales, options = NO_OPTIONS) {
  check('toLocaleString', locales, options, [
    'style',
    'currency',
    'useGrouping',
    'minimumIntegerDigits',
    'minimumFractionDigits',
    'maximumFractionDigits',
    'maximumSignificantDigits',
    'notation',
    'signDisplay',
    'unit',
  ]);
  if (options.notation || options.maximumSignificantDigits) return formatRounded(Number(receiver), locales, options);
  const value = receiver.valueOf();
  const { style = 'decimal', currency, useGrouping = true, minimumIntegerDigits = 1 } = options;
  if (style === 'currency' && !currency) throw new TypeError('Currency code is required with currency style.');
  const prefix = style === 'currency' ? CURRENCIES[currency] : '';
  const unit = style === 'unit' ? MEASURES[options.unit] : '';
  if (prefix === undefined || unit === undefined) unsupported(`toLocaleString with ${currency ?? options.unit}`);
  const [fewest, most] = {
    decimal: [0, 3],
    unit: [0, 3],
    percent: [0, 0],
    currency: currency === 'JPY' ? [0, 0] : [2, 2],
  }[style];
  const max = options.maximumFractionDigits ?? Math.max(most, options.minimumFractionDigits ?? 0);
  const min = options.minimumFractionDigits ?? Math.min(fewest, max);
  const { signDisplay = 'auto' } = options;
  const plus = signDisplay === 'always' || (signDisplay === 'exceptZero' && value > 0) ? '+' : '';
  const sign = (value < 0 || Object.is(value, -0)) && signDisplay !== 'never' ? '-' : plus;
  const suffix = style === 'percent' ? '%' : unit && ` ${unit}`;
  if (typeof value === 'number' && !Number.isFinite(value))
    return sign + prefix + (Number.isNaN(value) ? 'NaN' : '∞') + suffix;

  const digits = scaled(value, max + (style === 'percent' ? 2 : 0)).padStart(max + minimumIntegerDigits, '0');
  const whole = digits.slice(0, digits.length - max);
  const fraction = digits.slice(whole.length).replace(/0+$/, '').padEnd(min, '0');
  return (
    sign +
    prefix +
    (useGrouping ? whole.replace(/\B(?=(\d{3})+$)/g, ',') : whole) +
    (fraction && `.${fraction}`) +
    suffix
  );
}

/** Compact notation keeps whole units, and at least two figures. */
function formatRounded(value, locales, options) {
  const { notation = 'standard', maximumSignificantDigits: figures, ...rest } = options;
  if (!['standard', 'compact'].includes(notation)) unsupported(`toLocaleString with the notation ${notation}`);
  const round = (number) => {
    if (figures) return Number(number.toPrecision(figures));
    return Number(formatNumber(number, 'en', { useGrouping: false, maximumFractionDigits: placesFor(number) }));
  };
  const placesFor = (number) =>
    rest.maximumFractionDigits ?? Math.max(0, 1 - Math.floor(Math.log10(Math.abs(number) || 1)));
  const isCompact = notation === 'compact' && Number.isFinite(value);
  if (!isCompact && !figures) return formatNumber(value, locales, rest);
  let unit = 0;
  while (isCompact && unit < UNITS.length - 1 && Math.abs(round(value / 1000 ** unit)) >= 1000) unit++;
  const digits = { minimumFractionDigits: 0, ...rest, maximumFractionDigits: 20 };
  return formatNumber(Number.isFinite(value) ? round(value / 1000 ** unit) : value, locales, digits) + UNITS[unit];
}

/** The digits of |value| × 10^places, rounded half up from the value as it is written. */
function scaled(value, places) {
  const [, whole, fraction = '', exponent = 0] = /(\d+)(?:\.(\d+))?(?:e(.+))?/.exec(String(value)) ?? [];
  const shift = BigInt(Number(exponent) + places - fraction.length);
  const digits = BigInt(whole + fraction);
  return String(shift >= 0n ? digits * 10n ** shift : (digits + 10n ** -shift / 2n) / 10n ** -shift);
}

const formatDateTime = (date, locales, options) => format('toLocaleString', date, locales, options, true, true);
const formatDate = (date, locales, options) => format('toLocaleDateString', date, locales, options, true, false);
const formatTime = (date, locales, options) => format('toLocaleTimeString', date, locales, options, false, true);

/** @param {Parameters<typeof formatWithFields>} how */
function format(...how) {
  const [method, , , options] = how;
  if (options) core.work(`${method}()`, NEW_FORMATTER_MS);
  return formatWithFields(...how).text;
}

/** Also gives the options with their defaults, which say what fields the text has. */
function formatWithFields(method, date, locales, { dateStyle, timeStyle, ...rest } = NO_OPTIONS, hasDate, hasTime) {
  if (timeStyle && !TIME_STYLES[timeStyle]) unsupported(`${method} with the timeStyle ${timeStyle}`);
  if (rest.timeZone === timeZone() && !Object.hasOwn(STEADY_ZONES, rest.timeZone)) delete rest.timeZone;
  const given = { ...rest, ...DATE_STYLES[dateStyle], ...TIME_STYLES[timeStyle] };
  check(method, locales, given, [...DATE_PARTS, ...TIME_PARTS, 'hour12', 'hourCycle', 'timeZone', 'timeZoneName']);
  if (given.timeZone && !Object.hasOwn(STEADY_ZONES, given.timeZone))
    unsupported(`${method} in the time zone ${given.timeZone}`);
  if (Number.isNaN(date.getTime())) return { text: 'Invalid Date', options: {} };
  const asked = [...(hasDate ? DATE_PARTS : []), ...(hasTime ? TIME_PARTS : [])].some((part) => given[part]);
  const defaults = asked
    ? []
    : [...(hasDate ? ['year', 'month', 'day'] : []), ...(hasTime ? ['hour', 'minute', 'second'] : [])];
  /** @type {any} */
  const options = { ...given, ...Object.fromEntries(defaults.map((part) => [part, 'numeric'])) };
  // From here on the UTC fields are those of the wanted zone.
  const offset = given.timeZone ? STEADY_ZONES[given.timeZone] : -date.getTimezoneOffset();
  const shifted = new Date(date.getTime() + offset * 60_000);
  const zone = given.timeZoneName && zoneText(given.timeZoneName, offset);
  if (given.timeZoneName && !zone) unsupported(`${method} with the name of a time zone`);
  const time = joined([timeText(shifted, options), zone], ' ');
  return { text: joined([dateText(shifted, options), time], options.month === 'long' ? ' at ' : ', '), options };
}

function zoneText(style, offset) {
  const [sign, hours] = [offset < 0 ? '-' : '+', Math.trunc(Math.abs(offset) / 60)];
  const minutes = numeral(Math.abs(offset) % 60, '2-digit');
  if (style === 'shortOffset') return `GMT${sign}${hours}${minutes === '00' ? '' : `:${minutes}`}`;
  if (style === 'longOffset') return `GMT${sign}${numeral(hours, '2-digit')}:${minutes}`;
  return offset === 0 && { short: 'UTC', long: 'Coordinated Universal Time' }[style];
}

function dateText(date, { weekday, year, month, day }) {
  const yearText = numeral(date.getUTCFullYear(), year);
  const dayText = numeral(date.getUTCDate(), day);
  const numericMonth = month === 'numeric' || month === '2-digit';
  const monthText = numericMonth ? numeral(date.getUTCMonth() + 1, month) : word(MONTHS[date.getUTCMonth()], month);
  const rest = numericMonth
    ? joined([monthText, dayText, yearText], '/')
    : joined([joined([monthText, dayText], ' '), yearText], day ? ', ' : ' ');
  return joined([word(WEEKDAYS[date.getUTCDay()], weekday), rest], ', ');
}

function timeText(date, { hour, minute, second, fractionalSecondDigits, hour12, hourCycle }) {
  const hasPeriod = hour12 ?? !hourCycle?.startsWith('h2');
  const hours = date.getUTCHours();
  const padded = (style) => style && (hour || (minute && second) ? '2-digit' : 'numeric');
  const fields = [
    hasPeriod ? numeral(hours % 12 || 12, hour) : numeral(hours, hour && '2-digit'),
    numeral(date.getUTCMinutes(), padded(minute)),
    numeral(date.getUTCSeconds(), padded(second)),
  ];
  const fraction = String(date.getUTCMilliseconds())
    .padStart(3, '0')
    .slice(0, fractionalSecondDigits ?? 0);
  return joined([joined([joined(fields, ':'), fraction], '.'), hour && hasPeriod && (hours < 12 ? 'AM' : 'PM')], ' ');
}

const joined = (parts, separator) => parts.filter(Boolean).join(separator);
const numeral = (value, style) => style && (style === '2-digit' ? String(value % 100).padStart(2, '0') : String(value));
const word = (name, style) => style && name.slice(0, { narrow: 1, short: 3 }[style]);

function dateToString(date) {
  return Number.isNaN(date.getTime()) ? 'Invalid Date' : `${date.toDateString()} ${timeToString(date)}`;
}

/** The zone is named by its offset, as V8 does for one that has no name. */
function timeToString(date) {
  if (Number.isNaN(date.getTime())) return 'Invalid Date';
  const offset = -date.getTimezoneOffset();
  const numeric = `${zoneText('longOffset', offset)}`;
  return `${formatTime(date, 'en', { hour12: false })} ${numeric.replace(':', '')} (${zoneText('long', offset) || numeric})`;
}

/** Letters decide first, then accents, and case last, with lower case ahead. */
function compareStrings(receiver, other, locales, options = NO_OPTIONS) {
  if (locales || options !== NO_OPTIONS) check('localeCompare', locales, options, ['numeric', 'sensitivity']);
  const levels = { base: [0], accent: [0, 1], case: [0, 2] }[options.sensitivity] ?? [0, 1, 2];
  const [ours, theirs] = [sortKeys(`${receiver}`, options.numeric), sortKeys(`${other}`, options.numeric)];
  const level = levels.find((each) => ours[each] !== theirs[each]);
  return level === undefined ? 0 : ours[level] < theirs[level] ? -1 : 1;
}

function sortKeys(given, isNumeric) {
  const text = isNumeric ? given.replace(/\d+/g, (digits) => digits.padStart(32, '0')) : given;
  if (!knownKeys.has(text)) knownKeys.set(text, makeSortKeys(text));
  return knownKeys.get(text);
}

function makeSortKeys(text) {
  const split = text.normalize('NFD');
  const bare = split.replace(/\p{M}/gu, '');
  const rank = (mark) => `\0${String.fromCharCode(PUNCTUATION.indexOf(mark) + 1)}`;
  return [
    bare.toLowerCase().replace(/[^\p{L}\d\x7f-\uffff]/gu, rank),
    split.replace(/\P{M}/gu, ' '),
    bare.replace(/./gsu, (letter) => (letter === letter.toLowerCase() ? '0' : '1')),
  ];
}

function check(method, locales, options, known) {
  const [locale = 'en'] = [locales ?? []].flat();
  if (!/^(en(-US)?|default)$/i.test(locale)) unsupported(`${method} in the locale ${locale}`);
  const unknown = Object.keys(options).find((name) => options[name] !== undefined && !known.includes(name));
  if (unknown) unsupported(`${method} with the option ${unknown}`);
}

/** A class of `Intl`, which works without `new` too. Its methods are bound. */
function service(name, method, work, lacks, others = {}) {
  function Service(locales, options) {
    const bind = ([key, does]) => [key, { value: (...values) => does(values, locales, options) }];
    return Object.create(
      Service.prototype,
      Object.fromEntries(Object.entries({ [method]: work, ...others }).map(bind)),
    );
  }
  lacking(Service.prototype, `Intl.${name}`, `resolvedOptions ${lacks}`);
  return Object.defineProperty(Service, 'name', { value: name });
}

function formatByIntl([time = Date.now()], locales, options = NO_OPTIONS) {
  const hasTime = [...TIME_PARTS, 'timeStyle'].some((part) => options[part]);
  return formatWithFields('Intl.DateTimeFormat', new Date(time), locales, options, true, hasTime);
}

/** One of the services in `words.js`, which takes `count` values and these `known` options. */
function wording(name, method, work, count, known) {
  const call = (values, locales, options = NO_OPTIONS) => {
    check(`Intl.${name}`, locales, options, known);
    return require('./words.js')[work](...values.slice(0, count), options);
  };
  return service(name, method, call, 'formatToParts');
}

const FORMAT_PARTS = 'formatRange formatRangeToParts formatToParts';

const Intl = lacking(
  {
    Collator: service('Collator', 'compare', ([a, b], ...how) => compareStrings(a, b, how[0], how[1]), ''),
    DateTimeFormat: service(
      'DateTimeFormat',
      'format',
      (values, locales, options) => formatByIntl(values, locales, options).text,
      FORMAT_PARTS,
      {
        formatToParts: (values, locales, options) =>
          require('./parts.js').partsOf(formatByIntl(values, locales, options)),
        resolvedOptions: (_, locales, options) => ({
          locale: 'en-US',
          calendar: 'gregory',
          numberingSystem: 'latn',
          ...formatByIntl([0], locales, options).options,
          timeZone: options?.timeZone ?? timeZone(),
        }),
      },
    ),
    ListFormat: wording('ListFormat', 'format', 'formatList', 1, ['type', 'style']),
    NumberFormat: service('NumberFormat', 'format', formatNumberByIntl, FORMAT_PARTS),
    PluralRules: wording('PluralRules', 'select', 'selectPlural', 1, ['type']),
    RelativeTimeFormat: wording('RelativeTimeFormat', 'format', 'formatRelativeTime', 2, ['numeric']),
  },
  'Intl',
  `DisplayNames DurationFormat Locale Segmenter getCanonicalLocales
  supportedValuesOf`,
);

function formatNumberByIntl([value], locales, options) {
  return formatNumber(typeof value === 'bigint' ? value : Number(value), locales, options);
}

module.exports = {
  Intl,
  compareStrings,
  dateToString,
  formatDate,
  formatDateTime,
  formatNumber,
  formatTime,
  timeToString,
};
