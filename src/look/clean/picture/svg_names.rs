//! The elements and attributes of SVG that change what a browser draws.

use std::collections::BTreeSet;
use std::sync::LazyLock;

type Names = LazyLock<BTreeSet<&'static str>>;

pub(super) static ELEMENTS: Names = LazyLock::new(|| {
    "a animate animateMotion animateTransform circle clipPath defs ellipse filter foreignObject g image
    line linearGradient marker mask mpath path pattern polygon polyline radialGradient rect set stop
    style svg switch symbol text textPath tspan use view

    feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting
    feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur
    feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile
    feTurbulence"
        .split_whitespace()
        .collect()
});

/// In paragraphs: structure, geometry, painting, text, filters, animation, and HTML in a `foreignObject`.
pub(super) static ATTRIBUTES: Names = LazyLock::new(|| {
    "class href id lang media requiredExtensions requiredFeatures space style systemLanguage type

    cx cy d fr fx fy height pathLength points preserveAspectRatio r rx ry transform transform-origin
    viewBox width x x1 x2 y y1 y2

    clip clip-path clip-rule clipPathUnits color color-interpolation color-rendering display fill
    fill-opacity fill-rule gradientTransform gradientUnits image-rendering marker-end marker-mid
    marker-start markerHeight markerUnits markerWidth mask mask-type maskContentUnits maskUnits offset
    opacity orient overflow paint-order patternContentUnits patternTransform patternUnits refX refY
    shape-rendering spreadMethod stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset
    stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width vector-effect visibility

    alignment-baseline baseline-shift direction dominant-baseline dx dy font-family font-size
    font-size-adjust font-stretch font-style font-variant font-weight glyph-orientation-vertical
    lengthAdjust letter-spacing method rotate side spacing startOffset text-anchor text-decoration
    text-overflow text-rendering textLength unicode-bidi white-space word-spacing writing-mode

    amplitude azimuth baseFrequency bias color-interpolation-filters diffuseConstant divisor edgeMode
    elevation exponent filter filterUnits flood-color flood-opacity in in2 intercept k1 k2 k3 k4
    kernelMatrix kernelUnitLength lighting-color limitingConeAngle mode numOctaves operator order
    pointsAtX pointsAtY pointsAtZ preserveAlpha primitiveUnits radius result scale seed slope
    specularConstant specularExponent stdDeviation stitchTiles surfaceScale tableValues targetX targetY
    xChannelSelector yChannelSelector z

    accumulate additive attributeName attributeType begin by calcMode dur end from keyPoints keySplines
    keyTimes max min path repeatCount repeatDur restart to values

    align bgcolor border cellpadding cellspacing colspan dir face rowspan size src valign"
        .split_whitespace()
        .collect()
});
