function older = verLessThan(toolbox, wanted)
  % Code that asks takes its branch for a current MATLAB and current toolboxes.
  current = merge(strcmpi(toolbox, 'octave'), OCTAVE_VERSION(), '24.1');
  older = compare_versions(current, wanted, '<');
end
