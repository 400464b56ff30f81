function lengths = strlength(texts)
  mustBeText(texts);
  lengths = cellfun(@(text) numel(__mp_characters__(text)), __mp_strings__(texts));
end
