function out = __mp_converge_ode__(how, out, f, span, start, varargin)
  % The outputs of an ODE solver, converged. Where the solver would choose the times, they are the
  % shares of the span that a port's solver reports at too.
  if strcmp(how.name, 'lsode')
    [span, start] = deal(start, span);
    if iscell(f)
      f = f{1};
    end
    y = flow(how, @(t, y) feval(f, y, t), odeset(), span(:), start(:));
    out = {moved(how, y), 2, 'successful exit'}(1:numel(out));
    return
  end
  options = odeset();
  further = varargin;
  if ~isempty(further) && isstruct(further{1})
    options = odeset(further{1});
    further(1) = [];
  end
  options.OutputFcn = [];
  options.Stats = 'off';
  slope = f;
  if ~isempty(further)
    slope = @(t, y) f(t, y, further{:});
  end
  t = span(:);
  last = t(end);
  [te, ye, ie] = deal([]);
  if ~isempty(options.Events)
    events = @(t, y) feval(options.Events, t, y, further{:});
    [te, ye, ie, last] = events_of(how, slope, events, options, t([1 end]), start(:));
  end
  if numel(t) == 2 || numel(out) == 1
    shares = [0, how.early_steps, (1:how.steps - 1) / how.steps]';
    t = [t(1) + shares * (last - t(1)); last];
  else
    t = [t(abs(t - t(1)) < abs(last - t(1))); last];
  end
  y = moved(how, flow(how, slope, options, t, start(:)));
  if numel(out) > 1
    out = {t, y, te, ye, ie}(1:numel(out));
  elseif isempty(options.Events)
    out = {struct('x', t.', 'y', y.')};
  else
    out = {struct('x', t.', 'y', y.', 'xe', te.', 'ye', ye.', 'ie', ie.')};
  end
end

function y = moved(how, y)
  % Alike at all times, as a solver's error is smooth. The start is given, not solved for.
  sizes = max(abs(y), [], 1);
  y(2:end, :) = y(2:end, :) + how.moved(zeros(size(sizes)), sizes);
end

function y = flow(how, slope, options, t, start)
  % One row for each time. Octave's lsode is compiled, and far quicker at this accuracy.
  absolute = min([how.tolerance * how.absolute * max(abs(start) + ~any(start)); ...
                  options.AbsTol(:)]);
  longest = min([abs(t(end) - t(1)) * how.longest_step, options.MaxStep]);
  if isempty(options.Mass) && isempty(options.NonNegative) && isreal(start) && isreal(slope(t(1), start))
    way = sign(t(end) - t(1));
    settings = {'relative tolerance', how.tolerance; 'absolute tolerance', absolute; ...
                'maximum step size', longest; 'integration method', merge(is_stiff(how), 'bdf', 'adams')};
    before = cellfun(@lsode_options, settings(:, 1), 'UniformOutput', false);
    cellfun(@lsode_options, settings(:, 1), settings(:, 2));
    % It steps past the end, where the slope may be undefined. Told to stop there, it is far slower.
    last = way * t(end);
    [y, state, message] = lsode(@(y, s) way * slope(way * min(s, last), y), start, way * t);
    cellfun(@lsode_options, settings(:, 1), before);
    assert(state == 2, message);
  else
    options = odeset(options, 'RelTol', how.tolerance, 'AbsTol', absolute, 'MaxStep', longest, 'Events', []);
    % With only two times, it would report at its own steps.
    times = [t(1); mean(t(1:2)); t(2:end)];
    [~, y] = feval(merge(is_stiff(how), 'ode15s', 'ode45'), slope, times, start, options);
    y(2, :) = [];
  end
  assert(size(y, 1) == numel(t) && all(isfinite(y(:))), 'the solution does not reach the end');
end

function found = is_stiff(how)
  found = ~any(strcmp(how.name, {'ode45', 'ode23'}));
end

function [te, ye, ie, last] = events_of(how, slope, events, options, span, start)
  % Octave finds an event only by a straight line between two steps, so each is refined.
  longest = min([abs(diff(span)) * how.longest_step, options.MaxStep]);
  rough = odeset(options, 'Events', events, 'MaxStep', longest, 'RelTol', sqrt(how.tolerance));
  [t, ~, te, ye, ie] = how.solver(slope, span, start, rough);
  has_stopped = ~isempty(te) && t(end) ~= span(2);
  [from, state] = deal(span(1), start);
  for k = find(te(:)' ~= span(1))
    % A little before it, so that each trial is a short way forward.
    near = te(k) - min(abs(te(k) - from) / 2, longest) * sign(diff(span));
    state = flow(how, slope, options, [from; near], state)(end, :).';
    from = near;
    at = @(t) flow(how, slope, options, [from; t], state)(end, :).';
    te(k) = secant(@(t) event_values(events, t, at(t))(ie(k)), (from + te(k)) / 2, te(k), how.tolerance * longest);
    te(k) = how.moved(te(k), abs(te(k) - span(1)));
    ye(k, :) = how.moved(at(te(k)), abs(state));
  end
  last = span(2);
  if has_stopped
    last = te(end);
  end
end

function values = event_values(events, t, y)
  [values, ~, ~] = events(t, y);
end

function b = secant(f, a, b, enough)
  [fa, fb] = deal(f(a), f(b));
  for pass = 1:8
    if fa == fb || abs(b - a) <= enough
      return
    end
    [a, fa, b] = deal(b, fb, b - fb * (b - a) / (fb - fa));
    fb = f(b);
  end
end
