function x = __mp_nudge_term__(x)
  % Nudge all but whole numbers, which may be counts, indices or labels.
  if isfloat(x)
    chosen = find(x ~= fix(x));
    if ~isempty(chosen)
      x = __mp_nudge_all__(x, chosen);
    end
  end
end
