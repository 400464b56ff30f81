function blank = isspace(text)
  % Octave takes a byte that is not UTF-8 for a space if it follows one, so that `strtrim` would
  % cut the first letter off a word that was saved in a Windows code page.
  blank = builtin('isspace', text);
  if ischar(text) && any(blank(:) & text(:) > 127) && ~strcmp(__u8_validate__(text'(:)'), text'(:)')
    blank = blank & text < 128;
  end
end
