print int(2.9), int(-2.1), int(7), abs(-3), abs(-2.5), sgn(-9), sgn(0), sgn(0.1)
print floor(-2.5), ceil(-2.5), sqrt(144), log10(1000), int(log10(1000)), int(5000000000.5)
setprecision 4
print exp(1), log(10), sin(1), cos(1), tan(1)
print asin(1), acos(0.5), atan(1), sinh(1), cosh(1), tanh(1)
' expect: 2 -3 7 3 2.50 -1 0 1
' expect: -3.00 -2.00 12.00 3.00 3 5000000000
' expect: 2.7183 2.3026 0.8415 0.5403 1.5574
' expect: 1.5708 1.0472 0.7854 1.1752 1.5431 0.7616
