function varargout = __mp_via__(id, body, varargin)
  % The body of an anonymous function, with its parameters noted under the ids that follow `id`.
  [varargout{1:nargout}] = body();
  if __mp_due__(id)
    for k = 1:numel(varargin)
      __mp_note__(id + k, varargin{k});
    end
    if ~isempty(varargout)
      __mp_note__(id, varargout{1});
    end
  end
end
