((define-fun p0 ((x!0 Int) (x!1 Int)) Bool
   (let ((a!1 (+ x!0 (* (- 1) x!1))))
     (and (not (<= a!1 (- 1))) (= (mod x!0 2) 0) (or (> (div x!1 3) 7) (ite (< x!0 x!1) true false))))))
