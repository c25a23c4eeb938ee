module.exports = { tiny: require('tiny'), modern: () => import('modern') };
