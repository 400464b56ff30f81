function out = __mp_reach__(branch, passes)
  % Note that a branch is reached. A loop's is if there are `passes`, which are returned.
  % With no argument: give the numbers of those reached, and start again.
  persistent reached = [];
  if nargin == 1
    reached(branch) = 1;
  elseif nargin == 2
    if ~isempty(passes)
      reached(branch) = 1;
    end
    out = passes;
  else
    mlock();
    out = find(reached);
    reached = [];
  end
end
