throw new RangeError('broken module');
