function value = __mp_default__(type, name)
  % A plausible value for a property that was never set. Nothing is laid out, so none is measured.
  switch name
    case {'xlim', 'ylim', 'zlim', 'clim', 'rlim', 'limits'}
      __mp_scene__('guess');
      value = [0 1];
    case 'thetalim'
      value = [0 360];
    case {'xtick', 'ytick', 'ztick', 'rtick', 'thetatick', 'ticks', 'tickvalues'}
      value = 0:0.2:1;
    case {'xticklabel', 'yticklabel', 'zticklabel', 'ticklabels'}
      value = {'0'; '0.2'; '0.4'; '0.6'; '0.8'; '1'};
    case {'position', 'outerposition', 'innerposition', 'paperposition'}
      value = position(type);
    case {'extent', 'tightinset', 'looseinset'}
      value = [0 0 0.1 0.05];
    case {'screensize', 'monitorpositions'}
      value = [1 1 1920 1080];
    case 'screenpixelsperinch'
      value = 96;
    case 'papersize'
      value = [8.5 11];
    case 'ticklength'
      value = [0.01 0.025];
    case 'view'
      value = [0 90];
    case {'dataaspectratio', 'plotboxaspectratio'}
      value = [1 1 1];
    case {'color', 'facecolor', 'edgecolor', 'markerfacecolor', 'markeredgecolor', 'cdata', ...
          'xcolor', 'ycolor', 'zcolor'}
      value = [0 0.447 0.741];
    case {'colororder', 'defaultaxescolororder'}
      value = [0 447 741; 850 325 98; 929 694 125; 494 184 556; 466 674 188; 301 745 933; ...
               635 78 184] / 1000;
    case 'colormap'
      value = viridis(256);
    case {'fontsize', 'defaultaxesfontsize', 'defaulttextfontsize'}
      value = 10;
    case 'linewidth'
      value = 0.5;
    case 'markersize'
      value = 6;
    case {'colororderindex', 'facealpha', 'edgealpha'}
      value = 1;
    case 'rotation'
      value = 0;
    case {'string', 'name', 'tag', 'displayname'}
      value = '';
    case {'xscale', 'yscale', 'zscale'}
      value = 'linear';
    case 'units'
      value = merge(strcmp(type, 'axes'), 'normalized', 'pixels');
    case 'visible'
      value = 'on';
    case 'linestyle'
      value = '-';
    case 'ydir'
      value = 'normal';
    case 'nextplot'
      value = 'replace';
    case {'xlabel', 'ylabel', 'zlabel', 'title', 'subtitle', 'label'}
      value = mp_handle(__mp_objects__('new', 'text'));
    case {'xaxis', 'yaxis', 'zaxis', 'raxis', 'thetaaxis', 'legend', 'baseline', 'annotation', ...
          'legendinformation', 'ruler'}
      value = mp_handle(__mp_objects__('new', name));
    case 'currentfigure'
      value = gcf();
    case 'currentaxes'
      value = gca();
    case 'children'
      value = [];
      if ~strcmp(type, 'root')
        value = mp_handle(__mp_objects__('new', merge(strcmp(type, 'figure'), 'axes', 'line')));
      end
    case 'parent'
      value = parent(type);
    otherwise
      value = [];
  end
end

function value = position(type)
  switch type
    case 'figure'
      value = [680 558 560 420];
    case 'text'
      value = [0.5 0.5 0];
    otherwise
      value = [0.13 0.11 0.775 0.815];
  end
end

function h = parent(type)
  switch type
    case 'figure'
      h = mp_handle(0);
    case 'axes'
      h = gcf();
    otherwise
      h = gca();
  end
end
