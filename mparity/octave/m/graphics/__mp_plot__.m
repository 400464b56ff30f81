function outputs = __mp_plot__(count, args)
  % plot and its logarithmic kin: groups of y, or x and y, each with a format and options.
  args = __mp_without_axes__(args);
  series = cell(2, 0);
  last = numel(args);
  k = 1;
  while k <= last
    if ischar(args{k})
      k = k + 1 + is_option(args{k});
    elseif k < last && ~ischar(args{k + 1})
      series = [series, __mp_columns__(args{k}, args{k + 1})];
      k = k + 2;
    elseif iscomplex(args{k})
      series = [series, __mp_columns__(real(args{k}), imag(args{k}))];
      k = k + 1;
    else
      series = [series, __mp_columns__([], args{k})];
      k = k + 1;
    end
  end
  outputs = __mp_report__('line', series, count, args);
end

function tf = is_option(text)
  % Anything but a format: at most one each of line style, marker and colour, in any order.
  tf = numel(text) > 2 && ~isempty(regexprep(lower(text), [';.*;|square|diamond|pentagram|' ...
    'hexagram|red|green|blue|cyan|magenta|yellow|black|white|[-:.+o*xsd^v<>ph_|rgbcmykw \d]'], ''));
end
