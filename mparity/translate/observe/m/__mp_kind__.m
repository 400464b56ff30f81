function line = __mp_kind__(value, with_text)
  % A value's class, extent, flags and text, as `profile.py` reads them.
  is_string = isa(value, 'string');
  if is_string && isscalar(value)
    value = char(value);
  elseif is_string
    value = cellstr(value);
  end
  is_oblong = ~issquare(value);
  is_sparse = issparse(value);
  flags = [0, 0, 0, is_oblong, 0, 0, 0, 0, is_sparse, is_sparse && numel(value) > 2^25, 0, is_string];
  text = '';
  if isfloat(value) && ~isobject(value)
    count = numel(value);
    if is_sparse
      stored = nonzeros(value);
    else
      stored = value(:);
    end
    flags([1 2 6 7 8]) = [iscomplex(value), any(stored ~= fix(stored) | abs(stored) > 2^53), ...
                          any(isnan(stored)), any(isinf(stored)), nnz(value) < count];
    flags(3) = is_oblong || ~count || nnz(value ~= value');
    if flags(6) || flags(7)
      % Its rank is not defined.
    elseif ~is_oblong
      flags(5) = count > 1 && count < 1e4 && rcond(full(value)) < eps;
    elseif ~is_sparse && ismatrix(value) && columns(value) > 1
      flags(11) = rows(value) < columns(value) || (count < 1e4 && rank(value) < columns(value));
    end
  elseif ischar(value) && numel(value) < 200 && with_text
    text = sprintf('%02x', double(value));
  end
  shape = builtin('size', value);
  if isa(value, 'sym')
    shape = size(value);
  end
  line = [class(value), sprintf(' %d', min(shape(1:2), 2), numel(shape), flags), ' ', text];
end
